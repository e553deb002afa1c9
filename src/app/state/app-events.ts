type AppEvent =
  /** The server no longer accepts the sign-in. */
  | 'signed-out'
  /** The cookie or the permissions are not what this tab believes. */
  | 'sign-in-changed'
  | 'sign-in-confirmed';

const target = new EventTarget();

/** Lets the API client and the sync loop reach the session without depending on it. */
export const appEvents = {
  emit: (event: AppEvent): void => void target.dispatchEvent(new Event(event)),
  on: (event: AppEvent, listener: () => void): void => target.addEventListener(event, listener),
};
