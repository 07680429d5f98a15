import { Badge, Card, Facts } from '../../../ui';
import { DeliveryState, TestButton } from './delivery';
import { t } from './endpointTexts';
import type { Broker, Reply } from '../../../lib/api/types';

const BROKER_KINDS = { rabbitmq: 'RabbitMQ', kafka: 'Kafka' };

function BrokerLine({ broker: { name, kind, source, connected } }: { broker: Broker }) {
  return (
    <div class="row">
      {name}
      <span class="muted">
        {BROKER_KINDS[kind]} · {source ? t('reads', { source }) : t('onlySends')}
      </span>
      {source && (
        <Badge tone={connected ? 'success' : 'danger'}>
          {t(connected ? 'connected' : 'disconnected')}
        </Badge>
      )}
    </div>
  );
}

export function ServerSettings({ mail, brokers }: { mail: Reply<'/mail'>; brokers: Broker[] }) {
  const mailLine = (
    <div class="row">
      <DeliveryState of={mail} />
      <TestButton route="/mail/test" label={t('mailMe')} />
    </div>
  );
  const brokerLines = brokers.map((broker) => <BrokerLine key={broker.name} broker={broker} />);
  return (
    <Card title={t('server')}>
      <div class="stack">
        <p class="muted">{t('serverHint')}</p>
        <Facts
          facts={[
            [t('mail'), mail.setUp ? mailLine : t('off')],
            [t('brokers'), brokers.length > 0 ? brokerLines : t('off')],
          ]}
        />
      </div>
    </Card>
  );
}
