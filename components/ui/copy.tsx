"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Alert } from "./alert";
import { IconButton } from "./button";
import { Input } from "./input";

export function isLoopbackLink(text: string): boolean {
  return /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/.test(text);
}

export function CopyButton({ text }: { text: string }): ReactNode {
  const t = useTranslations("common");
  const [copied, setCopied] = useState(false);
  return (
    <IconButton
      size="sm"
      icon={copied ? Check : Copy}
      label={t(copied ? "copied" : "copy")}
      onClick={async () => setCopied(await copy(text))}
      onBlur={() => setCopied(false)}
    />
  );
}

/** A link or a key to hand on. A link that only this machine can open says so. */
export function CopyField({ value, label }: { value: string; label: string }): ReactNode {
  const t = useTranslations("common");
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex items-center gap-1">
        <Input
          readOnly
          aria-label={label}
          value={value}
          onFocus={({ target }) => target.select()}
          className="bg-subtle font-mono text-xs"
        />
        <CopyButton text={value} />
      </div>
      {isLoopbackLink(value) && <Alert tone="warning">{t("loopbackLink")}</Alert>}
    </div>
  );
}
