# frozen_string_literal: true

class Tenant < ApplicationRecord; end
