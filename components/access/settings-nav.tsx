"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useActor } from "@/components/shell/actor";
import { LinkTabs } from "@/components/ui/tabs";
import { can } from "@/lib/permissions";

const PAGES = [
  { name: "models", href: "/settings/models", permission: "read" },
  { name: "people", href: "/settings/people", permission: "administer" },
  { name: "webhooks", href: "/settings/webhooks", permission: "administer" },
  { name: "audit", href: "/settings/audit", permission: "administer" },
  { name: "account", href: "/settings/account", permission: "account" },
  { name: "reference", href: "/reference", permission: "read" },
] as const;

export function SettingsNav(): ReactNode {
  const t = useTranslations("access.nav");
  const { role } = useActor();
  const links = PAGES.filter(({ permission }) => can(role, permission)).map(({ name, href }) => ({
    href,
    label: t(name),
  }));
  return links.length > 1 && <LinkTabs label={t("label")} links={links} />;
}
