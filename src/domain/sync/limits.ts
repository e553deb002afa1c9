import { DAY_MS } from '../time.ts';

export const MAX_PUSH_MUTATIONS = 500;
export const MAX_PENDING_IDS = 1000;

/** How long a closed order stays on devices. */
export const CLOSED_ORDER_WINDOW_MS = 30 * DAY_MS;
