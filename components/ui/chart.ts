/** The colour of the nth series, the same on every chart and in both themes. */
export function chartColor(index: number): string {
  return `var(--color-chart-${(index % 8) + 1})`;
}

/** Props to spread on recharts' axes, grid and tooltip. */
export const CHART = {
  axis: { stroke: "var(--color-line-strong)", tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } },
  grid: { stroke: "var(--color-line)", vertical: false },
  tooltip: {
    cursor: { fill: "var(--color-subtle)", stroke: "var(--color-line)" },
    itemStyle: { color: "var(--color-ink)" },
    contentStyle: {
      background: "var(--color-surface)",
      borderColor: "var(--color-line)",
      borderRadius: 8,
      fontSize: 12,
    },
  },
};
