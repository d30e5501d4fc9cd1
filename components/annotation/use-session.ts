import { useEffect, useState, useSyncExternalStore } from "react";
import { trpc } from "@/components/trpc";
import { Session, type SessionState } from "@/lib/annotation/session";

const LOOK_AGAIN_MS = 4000;

export function useSession(id: string): [SessionState, Session] {
  const { client } = trpc.useUtils();
  const [session] = useState(
    () =>
      new Session({
        next: () => client.annotation.next.mutate({ id, loadAhead: true }),
        submit: (itemId, label) => client.annotation.submit.mutate({ id: itemId, ...label }),
        skip: (itemId) => client.annotation.skip.mutate({ id: itemId }),
        restoreSkipped: () => client.annotation.restoreSkipped.mutate({ id }),
        // A beacon outlives the page. If it does not arrive, the holds run out by themselves.
        release: () =>
          navigator.sendBeacon(
            "/api/trpc/annotation.release",
            new Blob([JSON.stringify({ id })], { type: "application/json" }),
          ),
        labelled: (cursor) => client.annotation.labelled.query({ id, cursor, limit: 10 }),
      }),
  );
  const read = (): SessionState => session.state;
  const state = useSyncExternalStore(session.subscribe, read, read);

  useEffect(() => {
    void session.refresh();
    const leave = (): void => void session.leave();
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, [session]);

  const { trail, index, pending, progress, loadError } = state;
  const isWaiting = index === trail.length && pending === 0 && !loadError && progress?.stage !== "ended";
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setTimeout(() => session.refresh(), LOOK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [session, isWaiting]);

  const hasUnsaved = trail.some(({ status }) => status === "sending" || status === "failed");
  useEffect(() => {
    if (!hasUnsaved) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [hasUnsaved]);

  return [state, session];
}
