/** What a failed call says when the server gave no message of its own. The first match counts. */
const FALLBACKS: [call: RegExp, message: string][] = [
  [/^GET \/api\/auth$/, 'Unknown error while attempting to check authentication.'],
  [/^POST \/api\/login$/, 'Unknown error while attempting to log in.'],
  [/^PUT \/api\/set-account$/, 'Unknown error while attempting to select account.'],
  [/^GET \/api\/logout$/, 'Unknown error while attempting to log out.'],
  [/^PUT \/api\/user\//, 'Unknown error while attempting to update your profile.'],
  [/^PUT \/api\/account$/, 'Unknown error occurred while updating the account.'],
  [/^GET \/api\/account\/users/, 'Unknown error getting account users.'],
  [/^POST \/api\/account\/users/, 'Unknown error while inviting user for account access.'],
  [/^PUT \/api\/account\/users/, 'Unknown error while updating user permissions.'],
  [/^DELETE \/api\/account\/users/, 'Error removing the user from the account.'],
  [/\/mfa-(generate|store)$/, 'Error setting up multi-factor authentication.'],
  [/\/passkey-(generate|challenge)$/, 'Error generating Passkey challenge.'],
  [/\/passkey-store$/, 'Error setting up Passkey credentials.'],
  [/\/passkey-login$/, 'Error logging in with passkey.'],
  [/^DELETE .*\/credentials\//, 'Unknown error deleting the specified credential.'],
  [/^POST \/api\/configurations\/batch$/, 'Unknown error updating configuration settings.'],
  [/^(POST|DELETE) \/api\/configurations/, 'Unknown error updating configuration setting'],
  [/^POST \/api\/constants\/batch$/, 'Unknown error batch updating constant values.'],
  [/^PUT \/api\/channels\//, 'Unknown error updating channel configuration'],
  [
    /^GET \/api\/channels\/\d+\/test$/,
    'Unknown error getting test request from the sales channel.',
  ],
  [/\/oauth-login-url$/, 'Unknown error getting OAuth login URL.'],
  [/^GET \/api\/configurations\/stamps$/, 'Unknown error getting stamps configuration'],
  [/^GET \/api\/shipping\/account$/, 'Unknown error getting Stamps account'],
  [/^POST \/api\/shipping\/balance$/, 'Unknown error adding funds'],
  [/^GET \/api\/shipping\/\d+\/addresses$/, 'Unknown error getting address candidates'],
  [/^POST \/api\/shipping\/\d+\/purchase$/, 'Unknown error purchasing label'],
  [/^DELETE .*\/purchase\/\d+$/, 'Unknown error trying to cancel the shipping label'],
  [/^POST \/api\/shipping\/print-links$/, 'Unknown error creating URL'],
  [/^POST \/api\/orders$/, 'Unknown error requesting order import.'],
  [/^POST \/api\/recipients\/flags$/, 'Unknown error flagging customer.'],
  [/^DELETE \/api\/recipients\/\d+$/, 'Unknown error deleting the order flag.'],
  [/^DELETE \/api\/recipients\//, 'Unknown error deleting the search query from the order flag.'],
  [/^POST \/api\/orders\/\d+\/release$/, 'Unknown error setting order status'],
  [/^GET \/api\/packing-slips/, 'Error creating packing slip URL'],
  [/^GET \/api\/validate\/sku/, 'Error checking SKU validity'],
  [/^POST \/api\/product-components\//, 'Error updating product components'],
  [/^POST \/api\/product\/\d+\/listings$/, 'Unknown error creating the channel listing'],
  [/^POST \/api\/purchase-order-lines\/\d+\/products$/, 'Error linking products to the line'],
  [/^POST \/api\/products$/, 'Unknown error creating the product'],
  [/^POST \/api\/product-csv-update(\?|$)/, 'Error uploading import file'],
  [/^GET \/api\/metrics-imports/, 'Error getting metrics import records.'],
  [/^POST \/api\/metrics-imports$/, 'Error uploading import file.'],
  [/^POST \/api\/metrics-imports\//, 'Unknown error while importing sales metrics.'],
  [/^DELETE \/api\/metrics-imports\//, 'Error while deleting the import record.'],
  [/^GET \/api\/reports\/velocity/, 'Unknown error getting velocity report'],
  [/\/remote-properties\/update\/schema/, 'Unknown error getting schema'],
  [/\/remote-properties\/load-update\//, 'Unknown error getting update attributes'],
  [/\/remote-properties\/load-report\//, 'Unknown error getting report attributes'],
  [/\/remote-listings\/init-job\//, 'Unknown error requesting listings import'],
  [/\/remote-listings\/reprocess\//, 'Unknown error requesting records reprocessing'],
  [/\/remote-listings\/batch-process$/, 'Unknown error submitting batch processing job'],
  [/\/remote-listings\/create-product\//, 'Unknown error creating product from remote listing'],
];

const DOING: Partial<Record<string, string>> = {
  POST: 'creating',
  PUT: 'updating',
  DELETE: 'deleting',
};

/** The things whose message is "Error creating the vendor record", and so on. */
const RECORDS: [path: RegExp, noun: string][] = [
  [/^\/api\/calculations(\/\d+)?$/, 'calculator'],
  [/^\/api\/vendors(\/\d+)?$/, 'vendor record'],
  [/^\/api\/purchase-orders(\/\d+)?$/, 'purchase order record'],
  [/^\/api\/purchase-orders(\/\d+\/lines|-lines\/\d+)$/, 'purchase order line'],
  [/^\/api\/purchase-order-lines\/\d+\/products\/\d+$/, 'line product'],
];

export function fallbackMessage(method: string, path: string): string {
  const own = FALLBACKS.find(([call]) => call.test(`${method} ${path}`))?.[1];
  const [doing, noun] = [DOING[method], RECORDS.find(([record]) => record.test(path))?.[1]];
  return own ?? (doing && noun ? `Error ${doing} the ${noun}` : 'Unknown error making API request');
}
