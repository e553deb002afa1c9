export type { Destination } from './targets.ts';
