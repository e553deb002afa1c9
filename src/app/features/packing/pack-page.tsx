import { useNavigate, useSearch } from '@tanstack/react-router';
import {
  ArrowRight,
  Camera as CameraIcon,
  CameraOff,
  Keyboard,
  PackageCheck,
  Undo2,
} from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { isComplete } from '../../../domain/packing/box.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readOrders } from '../../../offline/mirror.ts';
import { isPackable, isPackedHere } from '../../../offline/packing-station/bench.ts';
import type { Bench, Feedback } from '../../../offline/packing-station/state.ts';
import type { Station } from '../../../offline/packing-station/station.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { showError } from '../../state/toasts.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { useScanner } from '../../ui/use-scanner.ts';
import { BoxItems } from './box-items.tsx';
import { cameraCanScan, StationCamera } from './camera.tsx';
import { idsIn } from './chosen-orders.ts';
import { CodeDialog } from './entry-dialogs.tsx';
import { FeedbackPanel } from './feedback-panel.tsx';
import { OrderBrief } from './order-brief.tsx';
import { OrderQueue } from './order-queue.tsx';
import { RejectedBoxes } from './rejected-boxes.tsx';
import styles from './station.module.css';
import { useOtherPackers } from './use-other-packers.ts';
import { useStation } from './use-station.ts';
import { useWakeLock } from './use-wake-lock.ts';

const TITLE = 'Scan and Pack';

export function PackPage(): ReactNode {
  if (useApp().downloaded) return <PackingStation />;
  return (
    <Page title={TITLE}>
      <NotDownloaded what="Orders" />
    </Page>
  );
}

/** The orders that the packer came with. A single one is opened at once, and dropped from the address. */
function useBatch(station: Station): Order[] | undefined {
  const { orders } = useSearch({ from: '/app/orders/pack' });
  const navigate = useNavigate();
  const ids = idsIn(orders);
  const only = ids?.length === 1 ? ids[0] : undefined;
  useEffect(() => {
    if (only === undefined) return;
    void station.open(only).then(() => navigate({ to: '/orders/pack', replace: true }));
  }, [station, navigate, only]);

  const batch = useMirror((db) => readOrders(db, ids ?? []), [orders]);
  return ids && (batch ?? []);
}

function PackingStation(): ReactNode {
  const [station, state] = useStation();
  const batch = useBatch(station);
  const [typing, setTyping] = useState(false);
  const [filming, setFilming] = useState(false);
  const scan = (code: string): void => void station.scan(code);
  useScanner(scan);
  useWakeLock();
  if (!state) return null;

  const { bench, feedback } = state;
  const waiting = batch?.filter(isPackable);
  const left = waiting && (
    <Badge>
      {formatCount(waiting.length)} of {formatCount(batch?.length ?? 0)} left
    </Badge>
  );
  const tools = (
    <>
      {cameraCanScan() && (
        <Button icon={filming ? CameraOff : CameraIcon} onPress={() => setFilming(!filming)}>
          {filming ? 'Camera off' : 'Camera'}
        </Button>
      )}
      <Button icon={Keyboard} onPress={() => setTyping(true)}>
        Type a code
      </Button>
    </>
  );

  return (
    <div className={styles.station}>
      <Page title={TITLE} status={left} actions={tools}>
        <div className={styles.top}>
          {filming && (
            <StationCamera
              onScan={scan}
              onFailure={(message) => {
                showError(message);
                setFilming(false);
              }}
            />
          )}
          <FeedbackPanel {...state} />
        </div>
        <RejectedBoxes />
        {state.volatile && (
          <Banner tone="warning" title="This device cannot store the counts">
            A reload would lose them. Free some space on it.
          </Banner>
        )}
        {bench ? (
          <OpenBox
            key={bench.order.id}
            station={station}
            bench={bench}
            feedback={feedback}
            next={waiting?.find(({ id }) => id !== bench.order.id)}
          />
        ) : (
          <OrderQueue
            orders={feedback.kind === 'choose' ? feedback.orders : waiting}
            onOpen={(id) => void station.open(id)}
          />
        )}
        {typing && <CodeDialog onEnter={scan} onClose={() => setTyping(false)} />}
      </Page>
    </div>
  );
}

interface OpenBoxProps {
  station: Station;
  bench: Bench;
  feedback: Feedback;
  /** The batch's next order, if there is a batch. */
  next: Order | undefined;
}

function OpenBox({ station, bench, feedback, next }: OpenBoxProps): ReactNode {
  const packing = isPackable(bench.order);
  const others = useOtherPackers(packing ? bench.order.id : undefined);
  const names = others.map(({ name, sameUser }) => (sameUser ? `${name} (your login)` : name));
  const canUndo = bench.progress.steps.length > 0 && (packing || isPackedHere(bench));

  return (
    <>
      <Card flush>
        <OrderBrief bench={bench} />
        <BoxItems station={station} bench={bench} feedback={feedback} />
      </Card>
      <div className={styles.bottom}>
        {names.length > 0 && (
          <Banner tone="warning" title={`Also open at another station: ${names.join(', ')}`}>
            Agree on who packs it, or the buyer gets two parcels.
          </Banner>
        )}
        <Button icon={Undo2} isDisabled={!canUndo} onPress={() => void station.undo()}>
          Undo
        </Button>
        {packing && <Button onPress={() => void station.close()}>Set aside</Button>}
        {packing && isComplete(bench.box) && (
          <Button variant="primary" icon={PackageCheck} onPress={() => void station.finish()}>
            Mark packed
          </Button>
        )}
        {!packing && (
          <Button
            variant="primary"
            icon={ArrowRight}
            onPress={() => void (next ? station.open(next.id) : station.close())}
          >
            Next order
          </Button>
        )}
      </div>
    </>
  );
}
