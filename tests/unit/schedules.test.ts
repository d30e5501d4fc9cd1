import { expect, test } from "vitest";
import { nextTimes } from "@/lib/cron";
import { signedHeaders } from "@/server/webhooks/signature";

test.each([
  ["0 2 * * *", "Asia/Shanghai", "2027-01-01T00:00Z", ["2027-01-01T18:00", "2027-01-02T18:00"]],
  // The clocks skip 02:30 on the first night, and pass it twice on the second.
  ["30 2 * * *", "Europe/Berlin", "2027-03-27T12:00Z", ["2027-03-28T01:00", "2027-03-29T00:30"]],
  ["30 2 * * *", "Europe/Berlin", "2027-10-30T12:00Z", ["2027-10-31T00:30", "2027-11-01T01:30"]],
  ["0 0 30 2 *", "UTC", "2027-01-01T00:00Z", []],
  ["2030-01-01T00:00:00", "UTC", "2027-01-01T00:00Z", []],
  ["0 2 * * *", "Mars/Olympus", "2027-01-01T00:00Z", []],
])("%s in %s after %s", (cron, timeZone, after, times) => {
  expect(nextTimes({ cron, timeZone }, 2, new Date(after)).map((time) => time.toISOString().slice(0, 16))).toEqual(
    times,
  );
});

// The example that the Standard Webhooks libraries (MIT) test with.
test("a delivery is signed as Standard Webhooks has it", () => {
  const delivery = { id: "msg_p5jXN8AQM9LWM0D4loKWxJek", body: '{"test": 2432232314}' };
  expect(signedHeaders("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", delivery, new Date(1614265330_000))).toEqual({
    "webhook-id": delivery.id,
    "webhook-timestamp": "1614265330",
    "webhook-signature": "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
  });
});

test("a step may start from a number", () => {
  const times = nextTimes({ cron: "5/20 * * * *", timeZone: "UTC" }, 4, new Date("2026-01-01T00:00:00Z"));
  expect(times.map((time) => time.getUTCMinutes())).toEqual([5, 25, 45, 5]);
});
