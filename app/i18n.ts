import { getRequestConfig } from "next-intl/server";
import { headers } from "next/headers";
import { localeOf } from "@/lib/locale";
import { MESSAGES } from "@/lib/messages";

export default getRequestConfig(async () => {
  const locale = localeOf(await headers());
  return { locale, messages: MESSAGES[locale] };
});
