import { proxy } from 'valtio';

interface Connection {
  /** Taken from how the last sync ended. `navigator.onLine` proves nothing. */
  status: 'connecting' | 'online' | 'offline' | 'failing';
  problem: string;
  /** How many products a long download has brought so far. */
  downloaded: number;
  /** A newer version has upgraded the device's database under this tab. */
  outdated: boolean;
}

export const connection = proxy<Connection>({
  status: 'connecting',
  problem: '',
  downloaded: 0,
  outdated: false,
});
