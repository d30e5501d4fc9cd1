import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { runtime } from "@/server/runtime";

function contentSecurityPolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    // Popovers and charts place themselves with style attributes, which cannot carry a nonce.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Sets the reply's security headers, and tells the app what only the web server knows about the request. */
export function secureExchange(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  // Assay itself speaks only http, so an https address means that a proxy is in front, whose word can be taken.
  const behindProxy = runtime().settings.ASSAY_PUBLIC_URL?.startsWith("https:");
  const forwardedFor = behindProxy && request.headers["x-forwarded-for"]?.toString().split(",").at(-1)?.trim();
  const nonce = randomBytes(16).toString("base64");
  const policy = contentSecurityPolicy(nonce, dev);

  Object.assign(request.headers, {
    // Next reads the nonce for its own scripts from here.
    "content-security-policy": policy,
    "x-nonce": nonce,
    "x-page": request.url,
    "x-client-address": (forwardedFor || request.socket.remoteAddress)?.slice(0, 64) ?? "unknown",
  });

  response.setHeader("Content-Security-Policy", policy);
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("X-Frame-Options", "DENY");
  // Share, invitation and reset links hold their secret in the address.
  response.setHeader("Referrer-Policy", "same-origin");
  response.setHeader("Permissions-Policy", "camera=(), microphone=(), geolocation=()");
  if (behindProxy) response.setHeader("Strict-Transport-Security", "max-age=15552000");
}
