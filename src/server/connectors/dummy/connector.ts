import type { Connector } from '../connector.ts';

/** The channel that manual orders belong to. There is nobody on the other side, so its client has no abilities. */
export const dummy: Connector = {
  type: 'dummy',
  name: 'Manual',
  description: 'Orders entered by hand.',
  hidden: true,
  limitations: [],
  guide: [],
  settings: [],
  limits: { pushBatchSize: 0, pollOverlapMs: 0 },
  connect: () => ({}),
};
