import { createLink } from '@tanstack/react-router';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components';
import styles from './button.module.css';
import { cx } from './class-names.ts';

interface Look {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** On a phone, only its icon shows. */
  compact?: boolean;
  children?: ReactNode;
}

type ButtonProps = Omit<AriaButtonProps, 'children' | 'className'> & Look;

/** Without children it is an icon button, and needs an `aria-label`. */
export function Button({
  variant = 'secondary',
  icon: Icon,
  compact,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    <AriaButton
      {...props}
      className={cx(
        styles.button,
        styles[variant],
        children === undefined && styles.square,
        compact && styles.compact,
      )}
    >
      {props.isPending ? <LoaderCircle className={styles.spinner} /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

/** For an address outside the app's routes. */
export function AnchorButton({
  variant = 'secondary',
  icon: Icon,
  compact,
  children,
  ...props
}: ComponentProps<'a'> & Look): ReactNode {
  return (
    <a {...props} className={cx(styles.button, styles[variant], compact && styles.compact)}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}

// Marked pure, so that the time logger can use this file without taking the router along.
export const LinkButton = /* @__PURE__ */ createLink(AnchorButton);
