import { Storefront } from '../../../src/simulators/oblivia/storefront.ts';
import { connectorTest, describeBehaviour } from '../../support/connector-behaviour.ts';

describeBehaviour(connectorTest(Storefront));
