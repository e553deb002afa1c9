export const IMPORT_STEPS = ['Read listings', 'Link by SKU', 'Score matches'] as const;

/** The places in IMPORT_STEPS, counted from 1. */
export const Step = { Read: 1, Link: 2, Score: 3 } as const;

/** The most listings in one batch. */
export const MAX_DECISIONS = 50_000;
