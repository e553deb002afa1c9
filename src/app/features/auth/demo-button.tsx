import { useState, type ReactNode } from 'react';
import { explain } from '../../api/client.ts';
import { signInWith } from '../../state/session.ts';
import { showError } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';

export function DemoButton({ code }: { code?: string }): ReactNode {
  const [building, setBuilding] = useState(false);

  async function enter(): Promise<void> {
    setBuilding(true);
    const result = await signInWith('/api/demo', { code });
    setBuilding(false);
    if (!result.success) showError(explain(result));
  }

  return (
    <Button isPending={building} onPress={() => void enter()}>
      {building ? 'Stocking the shelves…' : 'Explore the demo shop'}
    </Button>
  );
}
