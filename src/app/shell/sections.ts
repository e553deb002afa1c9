import {
  Building2,
  ChartNoAxesColumn,
  Import,
  LayoutDashboard,
  PackageCheck,
  Settings,
  Tag,
  type LucideIcon,
} from 'lucide-react';
import { useApp } from '../data/context.tsx';
import { PRODUCT_DESTINATIONS } from '../features/products/navigation.ts';
import { isFor, TARGETS, type Destination } from './targets.ts';

export interface Section {
  label: string;
  icon: LucideIcon;
  /** The first part of its screens' paths. */
  segment: string;
  destinations: Destination[];
}

const under = (name: string): Destination[] =>
  Object.entries(TARGETS).flatMap(([key, target]) => (key.split('.')[0] === name ? target : []));

const SECTIONS: Section[] = [
  { label: 'Dashboard', icon: LayoutDashboard, segment: '', destinations: under('dashboard') },
  { label: 'Orders', icon: PackageCheck, segment: 'orders', destinations: under('orders') },
  { label: 'Products', icon: Tag, segment: 'products', destinations: PRODUCT_DESTINATIONS },
  { label: 'Imports', icon: Import, segment: 'imports', destinations: under('imports') },
  { label: 'Reports', icon: ChartNoAxesColumn, segment: 'reports', destinations: under('reports') },
  { label: 'Account', icon: Building2, segment: 'account', destinations: under('account') },
  { label: 'Settings', icon: Settings, segment: 'settings', destinations: under('settings') },
];

export function segmentOf(pathname: string): string {
  return pathname.split('/')[1] ?? '';
}

/** The navigation as this user gets it. */
export function useSections(): Section[] {
  const app = useApp();
  return SECTIONS.map((section) => ({
    ...section,
    destinations: section.destinations.filter((destination) => isFor(destination, app)),
  })).filter(({ destinations }) =>
    destinations.some((destination) => destination !== TARGETS.settings),
  );
}
