import { Database, FlaskConical, Plug, Ruler } from "lucide-react";
import { useTranslations } from "next-intl";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useActor } from "@/components/shell/actor";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/layout";
import { can } from "@/lib/permissions";

const STEPS = [
  { name: "model", icon: Plug, href: "/settings/models", permission: "administer" },
  { name: "dimension", icon: Ruler, href: "/dimensions", permission: "write" },
  { name: "dataset", icon: Database, href: "/datasets", permission: "write" },
  { name: "task", icon: FlaskConical, href: "/tasks/new", permission: "write" },
] as const;

/** What the list shows before there is any task. */
export function FirstSteps(): ReactNode {
  const t = useTranslations("tasks.firstSteps");
  const { role } = useActor();
  const router = useRouter();
  const sample = trpc.sample.create.useMutation({ onSuccess: ({ taskId }) => router.push(`/tasks/${taskId}`) });
  const steps = STEPS.filter(({ permission }) => can(role, permission));
  return (
    <EmptyState icon={FlaskConical} title={t("title")} description={t(steps.length > 0 ? "description" : "forViewers")}>
      {steps.map(({ name, icon: Icon, href }, index) => (
        <Link key={name} href={href} className="w-52 rounded-lg border p-3 text-left hover:border-accent">
          <span className="flex items-center gap-2 font-medium">
            <Icon className="text-accent" />
            {index + 1}. {t(`${name}.title`)}
          </span>
          <span className="mt-1 block text-xs text-muted">{t(`${name}.description`)}</span>
        </Link>
      ))}
      {can(role, "write") && (
        <div className="mt-2 w-full">
          <Button loading={sample.isPending} onClick={() => sample.mutate()}>
            {t("sample")}
          </Button>
        </div>
      )}
    </EmptyState>
  );
}
