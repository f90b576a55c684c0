// Asking the game's program.

export async function ask(route, question = {}) {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(question),
  };
  const response = await fetch(`api/${route}`, request).catch(() => {
    throw new Error("The workbench is not running. Start it again, and this page will carry on.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const askJson = async (route, question) => (await ask(route, question)).json();

// Runs `work` once at a time. Calls that come meanwhile make it run once more.
export function coalesced(work) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}
