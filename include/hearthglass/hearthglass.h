/* The whole public interface. */
#ifndef HEARTHGLASS_H
#define HEARTHGLASS_H

#include "hearthglass/audio.h"
#include "hearthglass/base.h"
#include "hearthglass/bodies.h"
#include "hearthglass/device.h"
#include "hearthglass/param.h"
#include "hearthglass/query.h"
#include "hearthglass/render.h"
#include "hearthglass/sandbox.h"
#include "hearthglass/scene.h"
#include "hearthglass/shape.h"
#include "hearthglass/world.h"

#endif
