/** What `/api/sse-messenger` sends. It says that something changed, never what. */
export type ServerEvent =
  | { type: 'ping'; appVersion: string; connectionId: string }
  | { type: 'version'; version: number }
  | { type: 'order-new'; id: number }
  | { type: 'channel-update'; id: number }
  | { type: 'config-update' }
  /** There may be a new notification to fetch. */
  | { type: 'interface-message' }
  /** A task has started, got further or ended. */
  | { type: 'task-update' };
