import { range } from "es-toolkit";
import { expect } from "vitest";

export const numberOf = ({ messages }) => Number(/\d+/.exec(messages[0].content)[0]);
export const rows = (count, output = "answer", more = {}) =>
  range(count).map((n) => ({ Prompt: `question ${n}`, Completion: "ideal", Output: output, ...more }));
export const next = async (person, task, body = {}) =>
  (await person.post(`/tasks/${task.id}/annotation/next`, body)).item;
export const submit = (person, item, value, comment = undefined) =>
  person.put(`/annotation-items/${item.id}`, { values: { [item.dimensions[0].id]: value }, comment });
export const refused = (request, status, message = "") =>
  expect(request).rejects.toMatchObject({ status, message: expect.stringContaining(message) });

/** Labels until nothing is free, and gives the items. */
export async function labelAll(person, task, choose, body = {}) {
  const items = [];
  for (let item; (item = await next(person, task, body)); items.push(item)) await submit(person, item, choose(item));
  return items;
}
