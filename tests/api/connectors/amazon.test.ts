import { AmazonSimulator } from '../../../src/simulators/amazon/simulator.ts';
import { describeAmazon } from '../../support/amazon-behaviour.ts';
import { connectorTest, describeBehaviour } from '../../support/connector-behaviour.ts';

const test = connectorTest(AmazonSimulator);
describeBehaviour(test);
describeAmazon(test);
