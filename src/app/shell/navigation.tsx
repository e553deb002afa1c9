import { Link, useLocation } from '@tanstack/react-router';
import { ChevronDown } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useOrderCounts, type OrderCounts } from '../data/use-order-counts.ts';
import { formatCount } from '../format.ts';
import { Logo } from './logo.tsx';
import styles from './navigation.module.css';
import { segmentOf, useSections, type Section } from './sections.ts';
import type { Destination } from './targets.ts';

/** Long enough that a pointer on its way past opens nothing. */
const HOVER_MS = 450;
const ALWAYS_OPEN = ['orders'];

export function Navigation({
  onNavigate,
  footer,
}: {
  onNavigate?: () => void;
  footer?: ReactNode;
}): ReactNode {
  const sections = useSections();
  const counts = useOrderCounts();
  const path = useLocation({ select: ({ pathname }) => pathname });
  const here = segmentOf(path);
  const [clicked, setClicked] = useState<Partial<Record<string, boolean>>>({});
  // These stay open until the pointer leaves the navigation, so that nothing moves under it.
  const [hovered, setHovered] = useState<string[]>([]);
  const hoverTimer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [path]);

  function header(
    { label, icon: Icon, segment }: Section,
    open: boolean,
    pinned: boolean,
  ): ReactNode {
    return (
      <button
        type="button"
        className={styles.link}
        aria-expanded={open}
        data-here={segment === here || undefined}
        onClick={() => {
          clearTimeout(hoverTimer.current);
          setClicked({ ...clicked, [segment]: !pinned });
          setHovered(hovered.filter((other) => other !== segment));
        }}
        onPointerEnter={({ pointerType }) => {
          if (pointerType === 'mouse')
            hoverTimer.current = setTimeout(
              () => setHovered((others) => [...others, segment]),
              HOVER_MS,
            );
        }}
        onPointerLeave={() => clearTimeout(hoverTimer.current)}
      >
        <Icon />
        <span>{label}</span>
        <ChevronDown className={styles.chevron} />
      </button>
    );
  }

  return (
    <nav
      ref={list}
      className={styles.navigation}
      aria-label="Main"
      onPointerLeave={() => setHovered([])}
    >
      <div className={styles.brand}>
        <Logo />
      </div>
      {sections.map((section) => {
        const { segment, icon: Icon, destinations } = section;
        const links = destinations.map((destination) => (
          <NavigationLink
            key={destination.label}
            destination={destination}
            counts={counts}
            onClick={onNavigate}
          >
            {segment === '' && <Icon />}
          </NavigationLink>
        ));
        if (segment === '') return links;

        const pinned = clicked[segment] ?? (segment === here || ALWAYS_OPEN.includes(segment));
        const open = pinned || hovered.includes(segment);
        return (
          <div key={segment}>
            {header(section, open, pinned)}
            {open && <div className={styles.children}>{links}</div>}
          </div>
        );
      })}
      {footer && <div className={styles.footer}>{footer}</div>}
    </nav>
  );
}

interface LinkProps {
  destination: Destination;
  counts: OrderCounts | undefined;
  onClick: (() => void) | undefined;
  children: ReactNode;
}

function NavigationLink({
  destination: { label, to, hash, badge },
  counts,
  onClick,
  children,
}: LinkProps): ReactNode {
  const count = (badge && counts?.[badge]) ?? 0;
  const isHome = to.lastIndexOf('/') === 0;
  return (
    <Link
      to={to}
      hash={hash}
      params={{ status: undefined }}
      activeOptions={{ exact: isHome, includeSearch: false, includeHash: true }}
      className={styles.link}
      onClick={onClick}
    >
      {children}
      <span>{label}</span>
      {count > 0 && <span className={styles.count}>{formatCount(count)}</span>}
    </Link>
  );
}
