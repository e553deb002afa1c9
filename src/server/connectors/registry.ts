import { invalidField } from '../../domain/refusal.ts';
import { amazon } from './amazon/connector.ts';
import { bigcommerce } from './bigcommerce/connector.ts';
import type { Connector } from './connector.ts';
import { dummy } from './dummy/connector.ts';
import { ebay } from './ebay/connector.ts';
import { etsy } from './etsy/connector.ts';
import { meta } from './meta/connector.ts';
import { oblivia } from './oblivia/connector.ts';
import { shopify } from './shopify/connector.ts';
import { square } from './square/connector.ts';
import { squarespace } from './squarespace/connector.ts';
import { walmart } from './walmart/connector.ts';
import { woocommerce } from './woocommerce/connector.ts';

export const CONNECTORS: readonly Connector[] = [
  dummy,
  shopify,
  amazon,
  ebay,
  etsy,
  walmart,
  woocommerce,
  bigcommerce,
  squarespace,
  meta,
  square,
  oblivia,
];

export function connectorFor(type: string): Connector {
  const connector = CONNECTORS.find((candidate) => candidate.type === type);
  if (!connector) throw invalidField('type', `Unsupported channel type: ${type}`);
  return connector;
}
