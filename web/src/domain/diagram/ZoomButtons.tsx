import { Maximize, Minus, Plus } from 'lucide-preact';
import { defineTexts } from '../../lib/i18n/texts';
import { IconButton } from '../../ui';
import type { Drawing } from './bpmn';

const t = defineTexts({
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  fit: ['Show all', '适应窗口'],
});

export function ZoomButtons({ drawing, onFit }: { drawing: Drawing; onFit: () => void }) {
  const zoom = (direction: number) => () => drawing.get('zoomScroll').stepZoom(direction);
  return (
    <div class="diagram-zoom no-print">
      <IconButton isSmall icon={Minus} label={t('zoomOut')} onClick={zoom(-1)} />
      <IconButton isSmall icon={Maximize} label={t('fit')} onClick={onFit} />
      <IconButton isSmall icon={Plus} label={t('zoomIn')} onClick={zoom(1)} />
    </div>
  );
}
