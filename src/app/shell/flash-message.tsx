import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { flash } from '../state/flash.ts';
import { Banner } from '../ui/banner.tsx';

export function FlashMessage(): ReactNode {
  const { current } = useSnapshot(flash);
  const path = useLocation({ select: ({ pathname }) => pathname });
  return current?.path === path && <Banner tone={current.tone}>{current.text}</Banner>;
}
