import { openApiContract } from '../openapi-contract.ts';

export const check = openApiContract(
  ['etsy/3.0.0.json'],
  ({ pathname }) => pathname === '/v3/public/oauth/token',
);
