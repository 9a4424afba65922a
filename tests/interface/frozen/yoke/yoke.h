// All that a plugin needs. Include this header rather than its parts.
#ifndef YOKE_YOKE_H
#define YOKE_YOKE_H

#include <yoke/base.h>
#include <yoke/buffer.h>
#include <yoke/checkpoint.h>
#include <yoke/comm.h>
#include <yoke/embed.h>
#include <yoke/fft.h>
#include <yoke/formula.h>
#include <yoke/plugin.h>
#include <yoke/primitives.h>
#include <yoke/program.h>
#include <yoke/spelling.h>
#include <yoke/stage.h>
#include <yoke/store.h>
#include <yoke/table.h>
#include <yoke/timing.h>
#include <yoke/translation.h>

// Last: it defines what the others declare.
#include <yoke/services.h>

#endif
