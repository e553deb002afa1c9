import { Storefront } from '../../../src/simulators/oblivia/storefront.ts';
import { describeBehaviour } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

describeBehaviour(connectorTest(Storefront));
