import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { useApp } from '../../data/context.tsx';
import { preferences, setPreferences } from '../../state/preferences.ts';
import { Choice } from '../settings/settings-card.tsx';

const PAPERS = [
  ['letter', 'Letter'],
  ['a4', 'A4'],
  ['4x6', '4 × 6 in'],
] as const;
export type Paper = (typeof PAPERS)[number][0];

const LETTER_COUNTRIES = ['USA', 'CAN', 'MEX'];

/** Remembered on the device, for each kind of document, because that is where the printer is. */
export function usePaper(
  preference: 'slipPaper' | 'pickListPaper',
): [Paper, (paper: Paper) => void] {
  const { country } = useApp().config;
  const chosen = useSnapshot(preferences)[preference];
  const usual = LETTER_COUNTRIES.includes(country) ? 'letter' : 'a4';

  return [
    PAPERS.find(([paper]) => paper === chosen)?.[0] ?? usual,
    (paper) => setPreferences({ [preference]: paper }),
  ];
}

export function PaperChoice(props: { value: Paper; onChange: (paper: Paper) => void }): ReactNode {
  return <Choice label="Paper" choices={PAPERS} {...props} />;
}
