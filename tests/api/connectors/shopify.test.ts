import { ShopifySimulator } from '../../../src/simulators/shopify/simulator.ts';
import { connectorTest, describeBehaviour } from '../../support/connector-behaviour.ts';
import { describeShopify } from '../../support/shopify-behaviour.ts';

const test = connectorTest(ShopifySimulator);
describeBehaviour(test);
describeShopify(test);
