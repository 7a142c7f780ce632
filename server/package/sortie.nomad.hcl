# Servers that share one world. docs/hosts/cluster.md says how to run it.

variable "save" {
  description = "A postgresql:// URL. Its password goes in the variable nomad/jobs/sortie"
  type        = string
}

variable "world" {
  description = "A shipped world's name, or a folder that is the same on every machine"
  default     = "operations"
}

variable "count" {
  default = 3
}

variable "port" {
  description = "The UDP port that players dial. With 0 Nomad chooses, and a machine can have several"
  default     = 27750
}

variable "players" {
  description = "On each server. Its memory is set to match"
  default     = 1000
}

variable "program" {
  default = "/usr/bin/sortie-server"
}

variable "user" {
  default = "nobody"
}

variable "release" {
  description = "Any text. Change it to restart the servers one by one, once the program is replaced"
  default     = "1"
}

job "sortie" {
  group "servers" {
    count = var.count

    network {
      port "game" {
        static = var.port
      }
      port "metrics" {}
    }

    # Healthy means that it ticks and has its lease. It gets that back by itself, so a failing
    # check restarts nothing.
    service {
      name     = "sortie-metrics"
      provider = "nomad"
      port     = "metrics"
      check {
        type     = "http"
        path     = "/healthz"
        interval = "2s"
        timeout  = "1s"
      }
    }

    service {
      name     = "sortie"
      provider = "nomad"
      port     = "game"
    }

    update {
      max_parallel     = 1
      min_healthy_time = "5s"
      auto_revert      = true
    }

    migrate {
      max_parallel     = 1
      min_healthy_time = "5s"
    }

    restart {
      attempts = 5
      interval = "1m"
      delay    = "5s"
      mode     = "delay"
    }

    task "server" {
      driver = "raw_exec"
      user   = var.user

      # It hands its squads over before it goes, which takes up to a lease if the database is away.
      kill_signal  = "SIGTERM"
      kill_timeout = "20s"

      config {
        command = var.program
        args = [
          "--world", var.world,
          "--save", var.save,
          "--bind", "${NOMAD_IP_game}",
          "--port", "${NOMAD_PORT_game}",
          "--advertise", "${NOMAD_ADDR_game}",
          "--metrics", "${NOMAD_ADDR_metrics}",
          "--admin-socket", "${NOMAD_TASK_DIR}/admin",
          "--max-clients", "${var.players}",
          "--log-format", "json",
        ]
      }

      # With a HOME that it cannot read, libpq cannot use TLS.
      env {
        HOME           = "${NOMAD_TASK_DIR}"
        XDG_DATA_HOME  = "${NOMAD_TASK_DIR}"
        PGSERVICEFILE  = "${NOMAD_SECRETS_DIR}/database"
        PGSERVICE      = "sortie"
        SORTIE_RELEASE = var.release
      }

      # It is read at each new connection, so a new password needs no restart.
      template {
        destination = "secrets/database"
        change_mode = "noop"
        data        = <<-END
          [sortie]
          {{ with nomadVar "nomad/jobs/sortie" }}password={{ .password.Value }}{{ end }}
        END
      }

      resources {
        cpu    = 1000
        memory = 512 + var.players
      }
    }
  }
}
