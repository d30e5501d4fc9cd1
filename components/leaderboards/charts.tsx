import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import {
  Bar,
  BarChart,
  CartesianGrid,
  ErrorBar,
  LabelList,
  ResponsiveContainer,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { useMoney } from "@/components/models/use-money";
import { Card } from "@/components/ui/card";
import { CHART, chartColor } from "@/components/ui/chart";
import { cn } from "@/components/ui/cn";
import { useFormat } from "@/components/ui/use-format";
import type { Interval } from "@/lib/schemas/common";
import type { Entry, Group } from "@/lib/schemas/leaderboard";
import { shorten } from "@/lib/text";
import { labelOf } from "./label";

/** As many as there are colours. */
const MOST_BARS = 8;
const HEIGHT = 260;
const WHISKERS = { stroke: "var(--color-muted)", strokeWidth: 1, width: 3, isAnimationActive: false };

type Props = { group: Group; ranked: Entry[] };

const whiskersOf = (value: number, [low, high]: Interval): Interval => [value - low, high - value];

function ChartCard({ title, hint, children }: { title: string; hint: string; children: ReactNode }): ReactNode {
  return (
    <Card className="flex flex-col gap-3">
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="text-xs text-muted">{hint}</p>
      </div>
      {children}
    </Card>
  );
}

function DimensionChart({ group, ranked }: Props): ReactNode {
  const t = useTranslations("leaderboards.charts");
  const format = useFormat();
  const top = ranked.slice(0, MOST_BARS);
  const data = group.dimensions.map(({ name, min, max }, at) => {
    const points = (value: number): number => (100 * (value - min)) / (max - min);
    const bars = top.map(({ dimensions }) => {
      const { mean, interval } = dimensions[at];
      return mean === null || !interval
        ? {}
        : { value: points(mean), whiskers: whiskersOf(points(mean), [points(interval[0]), points(interval[1])]) };
    });
    return { name, bars };
  });
  return (
    <ChartCard
      title={t("dimensions")}
      hint={t("dimensionsHint") + (top.length < ranked.length ? ` ${t("top", { count: MOST_BARS })}` : "")}
    >
      <ResponsiveContainer height={HEIGHT}>
        <BarChart data={data} title={t("dimensions")} margin={{ top: 8 }} maxBarSize={48}>
          <CartesianGrid {...CHART.grid} />
          <XAxis {...CHART.axis} dataKey="name" />
          <YAxis {...CHART.axis} domain={[0, 100]} width={36} />
          <Tooltip
            {...CHART.tooltip}
            itemSorter={({ value }) => -Number(value)}
            formatter={(value) => format.number(Number(value), 1)}
          />
          {top.map((entry, at) => (
            <Bar
              key={entry.runId}
              name={labelOf(entry, ranked)}
              dataKey={`bars.${at}.value`}
              fill={chartColor(at)}
              radius={[3, 3, 0, 0]}
              isAnimationActive={false}
            >
              <ErrorBar {...WHISKERS} stroke="var(--color-ink)" dataKey={`bars.${at}.whiskers`} />
            </Bar>
          ))}
        </BarChart>
      </ResponsiveContainer>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {top.map((entry, at) => (
          <li key={entry.runId} className="flex min-w-0 items-center gap-1.5">
            <span className="size-2.5 shrink-0 rounded-xs" style={{ background: chartColor(at) }} />
            <span className="truncate">{labelOf(entry, ranked)}</span>
          </li>
        ))}
      </ul>
    </ChartCard>
  );
}

function CostChart({ ranked }: Pick<Props, "ranked">): ReactNode {
  const t = useTranslations("leaderboards");
  const format = useFormat();
  const money = useMoney();
  const points = ranked
    .map((entry, at) => ({
      name: labelOf(entry, ranked),
      label: at < MOST_BARS ? shorten(entry.runName, 18) : "",
      cost: entry.costPerThousand,
      score: entry.score!,
      whiskers: whiskersOf(entry.score!, entry.scoreInterval!),
      fill: at < MOST_BARS ? chartColor(at) : "var(--color-line-strong)",
    }))
    .filter(({ cost }) => cost !== null);

  function describe(point: (typeof points)[number] | undefined): ReactNode {
    return (
      point && (
        <div className="border p-2" style={CHART.tooltip.contentStyle}>
          <div className="font-medium">{point.name}</div>
          {format.number(point.score, 1)} · {money(point.cost)}
        </div>
      )
    );
  }

  if (points.length === 0) return <p className="text-xs text-muted">{t("charts.noCost")}</p>;
  return (
    <ChartCard title={t("charts.cost")} hint={t("charts.costHint")}>
      <ResponsiveContainer height={HEIGHT + 24}>
        <ScatterChart title={t("charts.cost")} margin={{ top: 8, right: 90, bottom: 18 }}>
          <CartesianGrid {...CHART.grid} />
          <XAxis
            {...CHART.axis}
            type="number"
            dataKey="cost"
            tickFormatter={money}
            label={{ ...CHART.axis.tick, value: t("table.cost"), position: "bottom", offset: 0 }}
          />
          <YAxis {...CHART.axis} type="number" dataKey="score" domain={[0, 100]} width={36} />
          <Tooltip cursor={false} content={({ payload }) => describe(payload.at(0)?.payload)} />
          <Scatter data={points} isAnimationActive={false}>
            <ErrorBar {...WHISKERS} dataKey="whiskers" direction="y" />
            <LabelList dataKey="label" position="right" {...CHART.axis.tick} />
          </Scatter>
        </ScatterChart>
      </ResponsiveContainer>
    </ChartCard>
  );
}

export function Charts(props: Props): ReactNode {
  const hasCosts = props.ranked.some(({ costPerThousand }) => costPerThousand !== null);
  return (
    <div className={cn("grid gap-3", hasCosts && "lg:grid-cols-2")}>
      <DimensionChart {...props} />
      <CostChart ranked={props.ranked} />
    </div>
  );
}
