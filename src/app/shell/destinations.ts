import type { LinkProps } from '@tanstack/react-router';
import type { Permission } from '../../domain/permissions.ts';

export interface Destination {
  label: string;
  to: LinkProps['to'];
  /** Shown to anyone with one of these. */
  needs?: Permission[];
}
