import { useEffect, useState } from 'react';

const SAVE_DELAY_MS = 250;

/** Text that shows as it is typed and is saved a moment later, as a search is in the address. */
export function useTypedText(
  saved: string,
  save: (text: string) => Promise<unknown>,
): [string, (text: string) => void] {
  const [typed, setTyped] = useState<string>();

  useEffect(() => {
    if (typed === undefined) return;
    const caughtUp = (): void => setTyped((latest) => (latest === typed ? undefined : latest));
    const timer = setTimeout(() => void save(typed).then(caughtUp), SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [typed, save]);

  return [typed ?? saved, setTyped];
}
