import { useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { OtherPacker } from '../../../domain/wire/packing.ts';
import { newUuid } from '../../../offline/uuid.ts';
import { api } from '../../api/client.ts';
import { connection } from '../../state/connection.ts';

const HEARTBEAT_MS = 5000;
const STATION_KEY = 'packhouse-station';

/** It outlives a reload, or the packer would be warned of their own last page. */
function stationId(): string {
  const id = sessionStorage.getItem(STATION_KEY) ?? newUuid();
  sessionStorage.setItem(STATION_KEY, id);
  return id;
}

/** Tells the server which order is being packed here, and gives whoever else has it open. */
export function useOtherPackers(orderId: number | undefined): OtherPacker[] {
  const online = useSnapshot(connection).status === 'online';
  const [seen, setSeen] = useState<{ orderId: number; others: OtherPacker[] }>();

  useEffect(() => {
    if (orderId === undefined || !online) return;
    const body = { station: stationId(), orderId };
    const call = { timeoutMs: HEARTBEAT_MS };
    let current = true;
    async function announce(): Promise<void> {
      const path = '/api/packing-stations';
      const result = await api<{ others: OtherPacker[] }>('PUT', path, body, call);
      if (current) setSeen(result.success ? { ...body, others: result.others } : undefined);
    }
    void announce();
    const timer = setInterval(() => void announce(), HEARTBEAT_MS);
    return () => {
      current = false;
      clearInterval(timer);
      void api('PUT', '/api/packing-stations', { ...body, open: false }, call);
    };
  }, [orderId, online]);

  return online && seen && seen.orderId === orderId ? seen.others : [];
}
