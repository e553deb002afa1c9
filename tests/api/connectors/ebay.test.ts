import { EbaySimulator } from '../../../src/simulators/ebay/simulator.ts';
import { connectorTest, describeBehaviour } from '../../support/connector-behaviour.ts';
import { describeEbay } from '../../support/ebay-behaviour.ts';

const test = connectorTest(EbaySimulator);
describeBehaviour(test);
describeEbay(test);
