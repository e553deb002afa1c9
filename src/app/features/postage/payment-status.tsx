import type { ReactNode } from 'react';
import type { Payment } from '../../../domain/wire/shipping.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';

export const PAYMENT_STATUSES: Record<Payment['status'], [word: string, tone: Tone]> = {
  sending: ['Checking', 'info'],
  unknown: ['Needs you', 'danger'],
  pending: ['Pending', 'warning'],
  done: ['Done', 'success'],
  failed: ['Not made', 'neutral'],
};

export function PaymentStatus({ status }: Pick<Payment, 'status'>): ReactNode {
  const [word, tone] = PAYMENT_STATUSES[status];
  return <Badge tone={tone}>{word}</Badge>;
}
