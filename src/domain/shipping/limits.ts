/** Both providers keep their balances in dollars, whatever the account sells in. */
export const POSTAGE_CURRENCY = 'USD';

/** The most labels in one batch, and in one print job. */
export const MAX_BATCH = 250;
