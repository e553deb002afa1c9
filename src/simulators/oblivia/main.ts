import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { DEFAULT_CONFIG } from '../../domain/accounts/config.ts';
import { ALL_PERMISSIONS } from '../../domain/accounts/permissions.ts';
import { openProducts, readProducts } from '../../domain/files/products/read.ts';
import { formatOptionalMoney } from '../../domain/money.ts';
import { skuKey } from '../../domain/products/sku.ts';
import { Storefront } from './storefront.ts';

const program = new Command('storefront')
  .description('Run the reference Oblivia storefront, listing the products of a file')
  .argument('<file>', 'a product file, as Packhouse imports it')
  .option('--port <number>', 'port to listen on', '0')
  .option('--name <name>', 'name of the store', 'Reference storefront')
  .parse();
const { port, name } = program.opts<{ port: string; name: string }>();

const context = { ...DEFAULT_CONFIG, permissions: ALL_PERMISSIONS, savedMappings: [] };
const sheet = await openProducts(await readFile(program.args[0] ?? ''), context);
const items = [...readProducts(sheet, context).entries].filter((entry) => 'values' in entry);
const storefront = await Storefront.start({ name, port: Number(port) });
for (const { values } of items) {
  const { sku, title = sku, price = null, quantity = 0 } = values;
  storefront.shop.list({
    id: skuKey(sku),
    sku,
    title,
    price: formatOptionalMoney(price) ?? '0.00',
    quantity,
  });
}
storefront.onCall = (target, body) => {
  if (body !== undefined) console.log(target, JSON.stringify(body));
};

const { storeUrl, accessKey, accessToken, signingKey } = storefront.settings;
console.log(`${name} lists ${items.length} products. Start Packhouse with --allow-private-stores,
and connect it as an Oblivia channel with:

  Store address  ${storeUrl}
  Access key     ${accessKey}
  Access token   ${accessToken}
  Signing key    ${signingKey}

Type a SKU and press Enter to sell one.`);

for await (const sku of createInterface({ input: process.stdin })) {
  const listing = storefront.shop.listings.get(skuKey(sku));
  const order =
    listing && storefront.shop.sell({ items: [{ listingId: listing.id, quantity: 1 }] });
  console.log(
    order ? `Sold as order ${order.id}. ${listing.quantity} left.` : 'No listing has that SKU.',
  );
}
