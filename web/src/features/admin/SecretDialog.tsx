import { Copy } from 'lucide-preact';
import { useAction } from '../../ui/hooks';
import { defineTexts } from '../../lib/i18n/texts';
import { Button, Dialog, Notice, toast } from '../../ui';

const t = defineTexts({ copy: ['Copy', '复制'], copied: ['Copied', '已复制'] });

interface SecretDialogProps {
  title: string;
  secret: string;
  warning: string;
  onClose: () => void;
}

/** Browsers have a clipboard only on HTTPS and on localhost. Elsewhere one click selects the text. */
export function SecretDialog({ secret, warning, ...dialog }: SecretDialogProps) {
  const copy = useAction(async () => {
    await navigator.clipboard.writeText(secret);
    toast(t('copied'));
  });
  const copyButton = isSecureContext && (
    <Button kind="primary" icon={Copy} onClick={() => copy.run()}>
      {t('copy')}
    </Button>
  );
  return (
    <Dialog {...dialog} footer={copyButton}>
      <Notice tone="warning">{warning}</Notice>
      <code class="copyable">{secret}</code>
    </Dialog>
  );
}
