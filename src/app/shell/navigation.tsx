import { Link, type LinkProps } from '@tanstack/react-router';
import {
  Clock,
  FileUp,
  LayoutDashboard,
  PackageCheck,
  Store,
  Tag,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Permission } from '../../domain/permissions.ts';
import { useApp } from '../data/context.tsx';
import { useOrderCounts, type OrderCounts } from '../data/use-order-counts.ts';
import { formatCount } from '../format.ts';
import { Logo } from './logo.tsx';
import styles from './navigation.module.css';

interface Destination {
  label: string;
  icon: LucideIcon;
  to: LinkProps['to'];
  needs?: Permission[];
  badge?: keyof OrderCounts;
}

const SECTIONS: { title?: string; destinations: Destination[] }[] = [
  { destinations: [{ label: 'Dashboard', icon: LayoutDashboard, to: '/' }] },
  {
    title: 'Orders',
    destinations: [
      {
        label: 'Ready to Ship',
        icon: PackageCheck,
        to: '/orders/ready',
        needs: ['OrderView'],
        badge: 'ready',
      },
      {
        label: 'Pending',
        icon: Clock,
        to: '/orders/pending',
        needs: ['OrderView'],
        badge: 'pending',
      },
    ],
  },
  {
    title: 'Catalogue',
    destinations: [
      { label: 'Products', icon: Tag, to: '/products/list/{-$status}', needs: ['ProductView'] },
      { label: 'CSV Update', icon: FileUp, to: '/products/csv-update', needs: ['ProductEdit'] },
    ],
  },
  {
    title: 'Account',
    destinations: [
      {
        label: 'Channels',
        icon: Store,
        to: '/account/channels',
        needs: ['ChannelConfig', 'ChannelCreate'],
      },
    ],
  },
];

export function Navigation({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const { can } = useApp();
  const counts = useOrderCounts();

  return (
    <nav className={styles.navigation} aria-label="Main">
      <div className={styles.brand}>
        <Logo />
      </div>
      {SECTIONS.map(({ title, destinations }) => {
        const permitted = destinations.filter(({ needs }) => !needs || can(...needs));
        if (permitted.length === 0) return null;
        return (
          <div key={title ?? ''} className={styles.section}>
            {title && <div className={styles.title}>{title}</div>}
            {permitted.map(({ label, icon: Icon, to, badge }) => {
              const count = (badge && counts?.[badge]) ?? 0;
              return (
                <Link
                  key={label}
                  to={to}
                  params={{ status: undefined } as never}
                  activeOptions={{ includeSearch: false }}
                  className={styles.link}
                  onClick={onNavigate}
                >
                  <Icon />
                  {label}
                  {count > 0 && <span className={styles.count}>{formatCount(count)}</span>}
                </Link>
              );
            })}
          </div>
        );
      })}
    </nav>
  );
}
