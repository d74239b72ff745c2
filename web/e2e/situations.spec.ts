import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { inProject, native, test, type Lab } from "./lab";

const SERVICE = readFileSync(inProject("tests/manual/java/with-hpa.yaml"), "utf8");
const situation = (name: string, load: string) => `---
apiVersion: hpalab/v1
kind: Scenario
metadata: {name: ${name}}
spec:
  duration: 20m
  load: ${load}
  app: {bootTime: 45s, containers: {app: {cpu: {perRequest: 5ms}}}}
  goals: {droppedPercent: 0.1}
`;
const QUIET = SERVICE + situation("quiet", "200");
const BOTH = QUIET + situation("sale", "{step: {from: 200, to: 2000, at: 2m}}");

const grid = (lab: Lab) => lab.page.getByRole("region", { name: "Situations" });
const row = (lab: Lab, name: string) => grid(lab).getByRole("row", { name: new RegExp(`^${name}`) });

test("the grid has check's figures, follows a slider, and leads to each situation", async ({ lab }) => {
  await lab.open(BOTH);
  await expect(grid(lab)).toHaveAttribute("aria-busy", "false");
  await expect(row(lab, "quiet")).toContainText("✓ 0%");
  await expect(row(lab, "sale")).toContainText(`✕ ${Number(native(BOTH, "check", "-").goals[1].value.toFixed(1))}%`);

  await lab.set("Min replicas", "6");
  await expect(row(lab, "sale")).toContainText("✓ 0%");
  await expect(lab.figure("peakReplicas")).toHaveText("6");
  await lab.button("sale").click();
  await expect(lab.figure("peakReplicas")).toHaveText("20");

  const other = await lab.elsewhere(await lab.share());
  await expect(other.button("sale")).toHaveAttribute("aria-pressed", "true");
  await lab.reload();
  await expect(lab.button("sale")).toHaveAttribute("aria-pressed", "true");
});

test("a situation with an error shows it in its row, and leaves a way back", async ({ lab }) => {
  await lab.open(QUIET + situation("sale", "lots"));
  await expect(row(lab, "sale")).toContainText("lots");
  await lab.button("sale").click();
  await lab.button("quiet").click();
  await expect(lab.figure("peakReplicas")).toHaveText("3");
});

test("a rollout and a planned event are added as situations, and undone", async ({ lab }) => {
  await lab.open(QUIET);
  await lab.tab("Tune");
  await lab.page.getByRole("combobox", { name: "Add a situation…" }).selectOption("A rollout at the peak");
  await expect(lab.button("rollout")).toHaveAttribute("aria-pressed", "true");

  await grid(lab).getByRole("combobox").selectOption("A sale or another event");
  await lab.fill(lab.page.getByLabel("Begins at"), "8pm");
  await expect(lab.page.locator("#tune").getByRole("alert")).toContainText("Write 20:00");
  await lab.fill(lab.page.getByLabel("Begins at"), "09:30");
  await expect(lab.page.locator(".event-plan")).toContainText("At 09:15, raise the minimum from 3 to 10.");
  await lab.tab("KEDA");
  await expect(lab.page.locator("#event-export")).toContainText('start: "15 9 * * *"');
  await lab.button("Add it as a situation").click();
  await expect(row(lab, "event")).toContainText("✓ 0%");
  await expect(lab.figure("peakReplicas")).toHaveText("10");

  await lab.undo();
  await lab.undo();
  expect(await lab.yaml()).toBe(QUIET);
});

test("a preset changes the line on the pace, and the reviewer's report tells of it", async ({ lab }) => {
  await lab.open(BOTH);
  await expect(lab.page.locator("#controls")).toContainText("3 to 20 pods takes at least 45 seconds; 20 to 3 takes 5 minutes.");
  await lab.showAllSettings();
  await lab.button("Preset: never scale down").click();
  await expect(lab.page.locator("#controls")).toContainText("it never scales down.");
  await lab.button("Share").click();
  await lab.button("Write a report for a reviewer").click();
  const report = await lab.download("Download");
  for (const part of ["| sale | ", "selectPolicy: Disabled", "it never scales down."]) expect(report).toContain(part);
});
