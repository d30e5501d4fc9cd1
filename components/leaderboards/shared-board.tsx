import { Trophy } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Preferences } from "@/components/shell/preferences";
import { EmptyState, PageHeader } from "@/components/ui/layout";
import type { SharedLeaderboard } from "@/lib/schemas/leaderboard";
import { GroupSection, WhyGroups } from "./group-section";
import { RankingTable } from "./ranking-table";

export function SharedBoard({ board: { name, groups } }: { board: SharedLeaderboard }): ReactNode {
  const t = useTranslations("leaderboards");
  return (
    <div className="mx-auto max-w-6xl px-4 pb-12 sm:px-8">
      <header className="mb-4 flex h-14 items-center justify-between">
        <Logo />
        <Preferences />
      </header>
      <main>
        <PageHeader title={name} />
        <div className="flex flex-col gap-6">
          {groups.length === 0 && <EmptyState icon={Trophy} title={t("board.emptyTitle")} />}
          <WhyGroups count={groups.length} />
          {groups.map((group, at) => (
            <GroupSection key={at} group={group} number={groups.length > 1 ? at + 1 : null}>
              <RankingTable group={group} />
            </GroupSection>
          ))}
          <p className="max-w-3xl text-xs text-muted">{t("share.footnote")}</p>
        </div>
      </main>
    </div>
  );
}
