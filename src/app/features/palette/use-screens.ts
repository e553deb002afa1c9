import { ClipboardList, Plus, Printer, TabletSmartphone, Timer } from 'lucide-react';
import { useApp } from '../../data/context.tsx';
import { useSections, type Section } from '../../shell/sections.ts';
import { isFor, type Destination } from '../../shell/targets.ts';

interface Screen extends Pick<Section, 'icon'> {
  href: string;
  title: string;
  detail: string;
}

/** Screens that a button or the user menu leads to, and the navigation does not. */
const UNLISTED: [section: string, icon: Section['icon'], Destination][] = [
  ['Orders', ClipboardList, { label: 'Pick List', to: '/orders/pick-list', needs: ['OrderView'] }],
  [
    'Orders',
    Printer,
    { label: 'Packing Slips', to: '/orders/packing-slips', needs: ['OrderView'] },
  ],
  ['Orders', Plus, { label: 'New Order', to: '/orders/new', needs: ['QuantityEdit'] }],
  ['Products', Plus, { label: 'New Product', to: '/products/create', needs: ['ProductCreate'] }],
  ['Account', Timer, { label: 'Time Logger', to: '/account/user', hash: 'time-logger' }],
  ['Account', TabletSmartphone, { label: 'Set up a tablet or phone', to: '/devices' }],
];

function screenOf(detail: string, icon: Section['icon'], { label, to, hash }: Destination): Screen {
  return { href: to.replace(/\/\{.*/, '') + (hash ? `#${hash}` : ''), icon, title: label, detail };
}

/** Every screen that this user may open by name. */
export function useScreens(): Screen[] {
  const app = useApp();
  const listed = useSections().flatMap(({ label, icon, destinations }) =>
    destinations.map((destination) => screenOf(label, icon, destination)),
  );
  const others = UNLISTED.filter(([, , destination]) => isFor(destination, app));
  return [...listed, ...others.map((parts) => screenOf(...parts))];
}
