import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { oauthSignature } from './authentication.ts';

test('a signature is over the method, the address and the sorted parameters, encoded twice', () => {
  const url = new URL(
    'https://shop.example/wp-json/wc/v3/orders?page=2&include=1,2&a=b+(c)&oauth_signature=x',
  );
  const signed =
    'GET&https%3A%2F%2Fshop.example%2Fwp-json%2Fwc%2Fv3%2Forders&a%3Db%2520%2528c%2529%26include%3D1%252C2%26page%3D2';
  expect(oauthSignature('GET', url, 'cs_1')).toBe(
    createHmac('sha256', 'cs_1&').update(signed).digest('base64'),
  );
});
