export interface DeliveryError {
  code: string;
  message: string;
  hint: string | null;
}

export interface Backlog {
  pending: number;
  dead: number;
  error: DeliveryError | null;
}

export interface Endpoint extends Backlog {
  name: string;
  url: string | null;
  broker: string | null;
  destination: string | null;
  events: string[];
  headerNames: string[];
  timeoutMs: number;
  paused: boolean;
  /** Only in the answer that made it. */
  secret?: string;
}

export interface Broker {
  name: string;
  kind: 'rabbitmq' | 'kafka';
  source: string | null;
  connected: boolean | null;
}

export interface Integration {
  eventTypes: string[];
  brokers: Broker[];
}
