import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { authOptions } from "@/server/access/auth-options";
import { publicUrl } from "@/server/runtime";

function handleAuth(request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  // next-auth takes its own address from nowhere else.
  process.env.NEXTAUTH_URL = publicUrl("/api/auth");
  return NextAuth(request, context, authOptions(request.headers));
}

export { handleAuth as GET, handleAuth as POST };
