import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { BATCH } from '../support/account.ts';
import { test } from '../support/api-test.ts';
import { logoForm } from '../support/images.ts';

describe('settings', () => {
  test('a batch is saved whole or not at all, and deleting a setting restores its default', async ({
    seller,
  }) => {
    const refused = await seller.send('POST', BATCH, {
      packing_footer: 'Thanks',
      timezone: 'Mars/Olympus',
      colour: 'red',
    });
    expect(Object.keys(refused.body.errors)).toEqual(['timezone', 'colour']);
    expect((await seller.pull()).config).toMatchObject({
      packing_footer: '',
      timezone: 'US/Eastern',
    });

    expect(
      (await seller.post('/api/configurations', { name: 'get_missing_orders_hour', payload: 2 }))
        .config,
    ).toBe(2);
    expect(
      (await seller.ok('DELETE', '/api/configurations/get_missing_orders_hour')).configs
        .get_missing_orders_hour,
    ).toBe(5);
  });

  test('a list edited from an older state is refused with its batch, and a repeated save is not', async ({
    seller,
  }) => {
    const [theirs, mine] = ['usps', 'ups'].map((macro) => [{ type: 'macro', macro }]);
    const save = (rules, seen, more = {}) =>
      seller.send('POST', BATCH, {
        shipping_method_rules: rules,
        ...more,
        before: { shipping_method_rules: seen },
      });
    const { shipping_method_rules: first } = (await seller.pull()).config;
    expect([(await save(theirs, first)).status, (await save(theirs, first)).status]).toEqual([
      200, 200,
    ]);

    expect(await save(mine, first, { packing_footer: 'Thanks' })).toMatchObject({
      status: 409,
      body: { code: 'setting_changed' },
    });
    expect((await seller.pull()).config).toMatchObject({
      shipping_method_rules: theirs,
      packing_footer: '',
    });
    expect((await save(mine, theirs)).body.configs.shipping_method_rules).toEqual(mine);
    expect((await seller.send('POST', BATCH, { before: 'x' })).body.errors).toHaveProperty(
      'before',
    );
  });

  test('package presets edited from an older state are refused', async ({ seller }) => {
    await seller.post(BATCH, { enable_shipping: true });
    const box = (name) => [{ name, packaging: 'flat', emptyOunces: 1 }];
    const save = async (presets, before) =>
      (await seller.send('PUT', '/api/shipping/presets', { presets, before })).status;

    expect([
      await save(box('A'), []),
      await save(box('B'), []),
      await save(box('C'), box('A')),
    ]).toEqual([200, 409, 200]);
  });

  test('each setting needs its own permission, and constants and billing are not for everyone', async ({
    server,
    seller,
  }) => {
    await seller.post(BATCH, { VAR_MARGIN: '1.8', billing_address: { name: 'Private' } });
    const user = await server.colleague(seller, ['OrderConfig']);
    const statuses = [];
    for (const body of [
      { packing_sort: 'sku' },
      { enable_bundles: false },
      { VAR_MARGIN: 2 },
      { forward_orders: true },
    ])
      statuses.push((await user.send('POST', BATCH, body)).status);

    expect(statuses).toEqual([200, 403, 403, 403]);
    expect(
      JSON.stringify([await user.pull(), await user.get('/api/configurations/basic')]),
    ).not.toMatch(/VAR_MARGIN|Private/);
  });

  test('a cost field is hidden from a user without CostView, and survives their saving the list', async ({
    server,
    seller,
  }) => {
    await seller.post(BATCH, {
      custom_calc_fields: [{ form_id: 'landed', cost: true, default: '7.77' }],
    });
    const user = await server.colleague(seller, ['CalculatorConfig']);

    expect(
      JSON.stringify(await user.post(BATCH, { custom_calc_fields: [{ form_id: 'minutes' }] })),
    ).not.toContain('7.77');
    expect((await seller.pull()).config.custom_calc_fields.map(({ form_id }) => form_id)).toEqual([
      'minutes',
      'landed',
    ]);
  });

  test.for([BATCH, '/api/product-csv-update'])(
    'a broken multipart body for %s is refused',
    async (path, { seller }) => {
      for (const type of ['multipart/form-data', 'multipart/form-data; boundary=x']) {
        const headers = { 'content-type': type, 'x-csrf-token': seller.csrfToken };
        const body =
          '--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\nSKU';
        expect((await seller.fetch(path, { method: 'POST', headers, body })).status).toBe(422);
      }
    },
  );

  test('errors in constants come back under formId.field', async ({ seller }) => {
    const save = (constants, remove = []) =>
      seller.send('POST', '/api/constants/batch', { constants, delete: remove });
    const bad = await save([
      { formId: 'a', name: 'fee', value: 1 },
      { formId: 'b', name: 'VAR_FEE', value: 'ten' },
    ]);
    expect(Object.keys(bad.body.errors)).toEqual(['a.name', 'b.value']);

    await save([{ formId: 'a', name: 'VAR_OLD', value: 1 }]);
    expect(
      (await save([{ formId: 'a', name: 'VAR_FEE', value: 0.15 }], ['VAR_OLD'])).body,
    ).toMatchObject({
      message: 'Successfully updated the constant values.',
      configs: { VAR_FEE: '0.15' },
      delete: ['VAR_OLD'],
    });
  });

  test('a logo must be a small image, whatever it is called', async ({ seller }) => {
    for (const content of [Buffer.from('<svg onload="alert(1)"/>'), Buffer.alloc(2 ** 21)]) {
      expect((await seller.send('POST', BATCH, logoForm(content))).body.errors).toHaveProperty(
        'packing_logo',
      );
    }
    const { configs } = await seller.post(BATCH, logoForm());
    expect(
      (await seller.fetch(`/api/logos/${configs.packing_logo}`)).headers.get('content-type'),
    ).toBe('image/png');
  });

  test('the after-wait status, packs and exact-match linking follow their settings', async ({
    server,
    seller,
  }) => {
    await seller.post(BATCH, {
      after_wait_status: OrderStatus.Check,
      enable_bundles: false,
      insert_exact_match: false,
    });
    const mug = await seller.addProduct('MUG', 5);
    const order = await seller.addOrder(mug);
    await seller.mark(order, OrderStatus.Waiting);
    const release = async () => (await seller.post(`/api/orders/${order.id}/release`)).order.status;

    expect([await release(), await release()]).toEqual([OrderStatus.Check, OrderStatus.Ready]);
    await expect(seller.addPack('PAIR', [[mug, 2]])).rejects.toThrow('Packs are switched off');
    expect(
      (await seller.channel(await seller.connect(await server.storefront([mug])))).listings,
    ).toMatchObject({ linked: 0, unlinked: 1 });
  });

  test('tags move, but not into themselves, and are deleted with or without those inside', async ({
    seller,
  }) => {
    const add = async (name, parent) =>
      (await seller.post('/api/tags', { name, parent_id: parent?.id })).tag;
    const top = await add('Top');
    const middle = await add('Middle', top);
    const leaf = await add('Leaf', middle);

    expect(
      (await seller.send('PUT', `/api/tags/${top.id}`, { parent_id: leaf.id })).body.errors,
    ).toHaveProperty('parent_id');
    await seller.ok('DELETE', `/api/tags/${middle.id}?mode=moveChildren`);
    expect((await seller.ok('DELETE', `/api/tags/${top.id}?mode=recursive`)).ids).toEqual([
      top.id,
      leaf.id,
    ]);
  });
});
