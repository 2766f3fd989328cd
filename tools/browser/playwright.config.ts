import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The tests never download a browser. */
function chromiumOnPath(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  if (!found) throw new Error(`These tests need one of ${BROWSER_NAMES.join(", ")} on PATH.`);
  return found;
}

// Only a failing test waits this long. It is generous so that a busy machine fails none.
const STEP_TIMEOUT_MS = 60_000;

export default defineConfig({
  testDir: "tests",
  outputDir: "test-results",
  globalSetup: "./fixtures/build.ts",
  fullyParallel: true,
  // More than the cores, since a test spends part of its time waiting for a sale or a timer.
  workers: "150%",
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: "dot",
  timeout: 10 * STEP_TIMEOUT_MS,
  expect: { timeout: STEP_TIMEOUT_MS, toPass: { timeout: STEP_TIMEOUT_MS } },
  use: {
    actionTimeout: STEP_TIMEOUT_MS,
    navigationTimeout: STEP_TIMEOUT_MS,
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    timezoneId: "UTC",
    // Otherwise axe would measure the contrast of half-faded text.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: { mode: "only-on-failure", fullPage: true },
    launchOptions: {
      executablePath: chromiumOnPath(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        // A request to another site fails its test, and must not leave the machine first.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ],
    },
  },
});
