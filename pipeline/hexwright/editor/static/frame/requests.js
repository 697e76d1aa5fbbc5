// Calls to the server, and a count of the work that is under way.

export const LOCKED = 423;
export const UNREACHABLE = 0;

/** The server would not, or could not, do as it was asked. */
export class Refusal extends Error {
  constructor(status, answer) {
    super(answer.message);
    Object.assign(this, { status, answer });
  }
}

/** The server's answer. With a `body` it is a POST. Throws a Refusal. */
export async function call(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  try {
    response = await fetch(`api/${path}`, body && post);
  } catch {
    throw new Refusal(UNREACHABLE, { message: "The editor has been stopped, or cannot be reached" });
  }
  const answer = await response.json().catch(() => ({ message: response.statusText }));
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

let underWay = 0;

/** Give the promise back, and mark the page as busy until it settles and its callers have gone on. */
export function track(promise) {
  underWay += 1;
  document.body.ariaBusy = true;
  const finish = () => setTimeout(() => document.body.ariaBusy = (underWay -= 1) > 0);
  promise.then(finish, finish);
  return promise;
}
