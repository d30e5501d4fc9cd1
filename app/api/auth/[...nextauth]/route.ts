import { handleAuth } from "@/server/access/auth-handler";

export { handleAuth as GET, handleAuth as POST };
